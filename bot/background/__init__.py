"""What runs with nobody asking: timers, the heartbeat, outages, alerts and upkeep."""
