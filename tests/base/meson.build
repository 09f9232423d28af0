suites += {'arena': files('test_arena.c')}
