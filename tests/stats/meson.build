suites += {'laws': files('test_laws.c'), 'median': files('test_median.c')}
