"""The table manager: seats, hands, turns and what happens when their time comes."""
