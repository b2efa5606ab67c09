"""The rules that hold under every rulebook: `core`, then `adventure`, then `fight`."""
