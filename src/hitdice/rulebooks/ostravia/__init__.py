"""Two pools, concussion, bleeding and infection, after the rules for Ostravia."""
