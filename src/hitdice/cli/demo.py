"""A short delve in a campaign that is thrown away afterwards."""
