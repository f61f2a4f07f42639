import { describe, expect, test } from 'vitest'
import { TERM_SOURCES } from '../../../shared/book.ts'
import { followPath, pathOf } from '../cross-reference.ts'
import { bookFor, listReleases, openRelease } from '../releases.ts'
import { isPlaceholder } from '../term-names.ts'
import { nextChoice } from './chooser.ts'
import { resolveReference } from './index-tree.ts'
import { tabularPage, tabularTop } from './tabular-page.ts'

const BILLABLE = { FY2026: 74_719, 'FY2026-April': 74_719, FY2027: 74_879 }

describe.each(listReleases().map(({ id }) => id))('%s', (id) => {
  const book = openRelease(id)
  const billable = book.billableUnder('').map(({ code }) => code)

  test.runIf(id in BILLABLE)('has the official number of billable codes', () => {
    expect([billable.length, book.release.billableCodes]).toEqual([BILLABLE[id], BILLABLE[id]])
  })

  test('every billable code is reached from the chapters, once', () => {
    const reached = (line) => (line.billable ? [line.id] : tabularPage(book, line.id).children.flatMap(reached))
    expect(tabularTop(book).flatMap(reached).sort()).toEqual(billable.toSorted())
  })

  test('the chooser reaches every billable code through options that can be told apart', () => {
    const alike = []
    function reached({ code }) {
      const step = nextChoice(book, code)
      if (step.kind === 'complete') return [step.entry.code]
      const titles = new Set(step.options.map(({ entry }) => entry.title))
      if (new Set(step.options.map(({ label }) => label)).size < titles.size) alike.push(code)
      return step.options.flatMap(({ entry }) => reached(entry))
    }
    expect(book.children(null).flatMap(reached)).toEqual(billable)
    expect(alike).toEqual([])
  })
})

const book = bookFor('2026-03-04')

test.each([
  ['S72.00-', 'side'],
  ['H40.11', 'side'],
  ['E11.321', 'side'],
  ['N18', 'severity'],
  ['L89.15', 'severity'],
  ['S72.001', 'seventh'],
  ['I50', 'type'],
])('%s lacks its %s', (code, topic) => {
  expect(nextChoice(book, code).topic).toBe(topic)
})

describe.runIf(book.hasPart('index') && book.hasPart('neoplasm'))('with the Index and the Table of Neoplasms', () => {
  test('a list of body parts is a question of site', () => {
    expect(nextChoice(book, 'L89').topic).toBe('site')
  })

  test('nearly every cross-reference is followed to its end', () => {
    const targets = TERM_SOURCES.flatMap((source) =>
      book
        .allTerms(source)
        .flatMap(({ see, seeAlso }) =>
          [see, seeAlso].filter(Boolean).map((text) => resolveReference(book, source, text)),
        ),
    )
    const lost = targets.filter(({ kind }) => kind === 'unresolved').length
    const short = targets.filter(({ rest }) => rest?.length && !isPlaceholder(rest[0])).length
    console.log(`${targets.length} references: ${lost} lead nowhere, ${short} stop above their last step`)
    expect((lost + short) / targets.length).toBeLessThan(0.025)
  })

  test.each([
    ['Fracture, vertebra', /^Fracture, traumatic > vertebra/],
    ['Fracture, pathological, femur', /^Fracture, pathological > femur$/],
    ['Disease, heart', /^Disease, diseased > heart$/],
    ['Occlusion, artery, retina', /> artery > retinal$/],
    ['Defect, reduction, upper limb', /> limb > upper$/],
    ['Diabetes, cataract', /> with > cataract$/],
    ['Corrosion, by site', /^Corrosion$/],
  ])('see %s', (prose, path) => {
    expect(pathOf(book, followPath(book, 'index', prose.split(',')).term).join(' > ')).toMatch(path)
  })
})
