from anchortrans.training.rebuild import main  # a spawned worker can import nothing from this file

main()
