from tttdb.cli import main

main()
