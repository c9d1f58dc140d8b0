"""What the operator sets, and the limits that hold for everybody."""
