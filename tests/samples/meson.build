suites += {'samples': files('test_samples.c')}
