sweep = executable('sweep', 'conditions.c', 'main.c', dependencies: [scenes_dep, mtgqst_dep])
test('sweep', sweep, args: ['0.003'], timeout: 600)
