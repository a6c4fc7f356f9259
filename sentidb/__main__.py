from sentidb.cli.main import main

main()
