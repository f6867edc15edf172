from rrla.cli import main

main()
