project('consumer', 'c')
executable('consumer', 'main.c', dependencies: dependency('mtgqst', version: '>= 1.0'))
