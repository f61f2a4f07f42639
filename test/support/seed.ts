import fc from 'fast-check'

fc.configureGlobal({ seed: 20261001, numRuns: 100 })
