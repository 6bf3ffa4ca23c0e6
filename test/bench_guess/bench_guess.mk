.PHONY: bench-guess

bench-guess: all | packages-run packages-test ## Time guesses in full rooms (RATE= guesses a second)
	cd test && WORDLE_GOLF_BUILD=build $(PYTHON) -m bench_guess $(if $(RATE),--rate $(RATE))
