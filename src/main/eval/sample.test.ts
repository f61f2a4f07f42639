import fc from 'fast-check'
import { expect, it } from 'vitest'
import { gold } from '../../../test/support/evaluation.ts'
import { rarityScale, TRAINING_CUTS } from './rarity.ts'
import { drawSample } from './sample.ts'

const scale = rarityScale('uses', new Map(Object.entries({ I10: 5000, 'E11.9': 500 })), TRAINING_CUTS)
const BINS = { common: ['I10'], uncommon: ['I10', 'E11.9'], rare: ['I10', 'E11.9', 'S72.001A'] }
const notes = Object.entries(BINS).flatMap(([bin, codes]) =>
  Array.from({ length: 20 }, (_, at) => gold(`${bin} ${at}`, codes)),
)
const drawn = (from, sampling) => drawSample(from, sampling, scale).map(({ id }) => id)

it("draws as many from each bin, by a note's rarest code, whatever the order of the file", () => {
  fc.assert(
    fc.property(fc.shuffledSubarray(notes, { minLength: notes.length }), fc.nat(), (shuffled, seed) => {
      const ids = drawn(shuffled, { perBin: 2, seed }).sort()
      expect(ids).toEqual(drawn(notes, { perBin: 2, seed }).sort())
      expect(ids.map((id) => id.split(' ')[0]).join()).toBe('common,common,rare,rare,uncommon,uncommon')
    }),
  )
})

it('draws other notes from another seed', () => {
  expect(drawn(notes, { perBin: 5, seed: 1 })).not.toEqual(drawn(notes, { perBin: 5, seed: 2 }))
})

it('takes the multi-step subset from the same sample', () => {
  const whole = drawn(notes, { perBin: 5, seed: 1 })
  expect(drawn(notes, { perBin: 5, seed: 1, multiStepOnly: true })).toEqual(whole.filter((id) => id.startsWith('rare')))
})

it('asks for frequencies before drawing by rarity', () => {
  expect(() => drawSample(notes, { perBin: 5, seed: 1 })).toThrow(/frequency table/)
})
