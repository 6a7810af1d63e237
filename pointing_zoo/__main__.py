from pointing_zoo.cli.main import main

raise SystemExit(main())
