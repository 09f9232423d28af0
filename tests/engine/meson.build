suites += {'threads': files('test_threads.c'), 'properties': files('test_properties.c')}
