suites += {'soak': files('test_soak.c')}
