"""Hit dice that become hit points when you rest, after a post by an unknown author."""
