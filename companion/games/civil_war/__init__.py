"""The Civil War Begins: take three enemy spaces, or the enemy's last troop."""
