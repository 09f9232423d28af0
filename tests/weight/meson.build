suites += {'weights': files('test_weights.c')}
