from hitdice.cli.main import main

# A spawned worker imports this file again, and must not run the command again.
if __name__ == "__main__":
    raise SystemExit(main())
