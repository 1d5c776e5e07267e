"""Many tables, through an MQTT broker."""
