"""The computer's side of the bridge, on pyserial."""

from firmware_bridge.host.rig import BridgeRig, open_bridge_rig

__all__ = ["BridgeRig", "open_bridge_rig"]
