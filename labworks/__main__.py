from labworks.cli import launch

raise SystemExit(launch())
