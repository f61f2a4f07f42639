import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { undotted } from '../../shared/code.ts'
import { bookFor, listReleases, openRelease } from './releases.ts'
import { searchCodes, searchTerms } from './search.ts'

const codesFor = (book, query, limit) => searchCodes(book, query, limit).map(({ code }) => code)

describe.each(listReleases().map(({ id }) => id))('every billable code of %s', (id) => {
  const book = openRelease(id)
  const billable = book.billableUnder('')

  test('comes first for itself, typed without its dot in lower case', () => {
    expect(billable.filter(({ code }) => codesFor(book, undotted(code).toLowerCase(), 1)[0] !== code)).toEqual([])
  })

  // A few titles belong to two codes, so the title is compared. LEADTERM_EVERY_TITLE=1 tries all, in minutes.
  test('comes first for its title', { timeout: 900_000 }, () => {
    const tried = process.env.LEADTERM_EVERY_TITLE
      ? billable
      : fc.sample(fc.nat(billable.length - 1), 1000).map((at) => billable[at])
    const lost = tried.filter(({ title }) => searchCodes(book, title, 1)[0]?.title !== title)
    expect(lost.map(({ code, title }) => `${code} ${title}`)).toEqual([])
  })
})

const book = bookFor('2026-03-04')

describe.skipIf(!['index', 'drug', 'neoplasm', 'external'].every((part) => book.hasPart(part)))(
  'with the Index and the tables installed',
  () => {
    test.each([
      ['acute kidney failure unspecified', 'N17.9'],
      ['hypernatremia', 'E87.0'],
      ['CHF', 'I50.9'],
      ['UTI', 'N39.0'],
      ['T2DM', 'E11.9'],
      ['NSTEMI', 'I21.4'],
      ['HFrEF', 'I50.20'],
      ['afib', 'I48.91'],
      ['CKD 3b', 'N18.32'],
      ['CKD3', 'N18.30'],
      ['AKI', 'N17.9'],
      ['COPD', 'J44.9'],
      ['GERD', 'K21.9'],
      ['severe AS', 'I35.0'],
      ['pnuemonia', 'J18.9'],
      ['diarhea', 'R19.7'],
      ['anaemia', 'D64.9'],
      ['hypertention', 'I10'],
      ['heart failure acute on chronic diastolic', 'I50.33'],
      ['cellulitis right leg', 'L03.115'],
      ['stage 3 sacral pressure ulcer', 'L89.153'],
      ['right hip fracture', 'S72.001A'],
      ['ankle sprain left subsequent', 'S93.402D'],
      ['dm2 w/o complications', 'E11.9'],
      ['Failure > heart > congestive', 'I50.9'],
      ['Failure > cardiac > systolic', 'I50.20'],
      ['Neoplasm > colon > sigmoid', 'C18.7'],
      ['Obstruction > intestine', 'K56.609'],
      ['Coumadin adverse effect', 'T45.515A'],
      ['metformin underdosing', 'T38.3X6A'],
      ['tylenol overdose', 'T39.1X1A'],
      ['long term insulin', 'Z79.4'],
      ['liver mets', 'C78.7'],
      ['adenocarcinoma of the cecum', 'C18.0'],
      ['leiomyosarcoma left thigh', 'C49.22'],
      ['benign neoplasm of trachea', 'D14.2'],
      ['fall from ladder', 'W11.XXXA'],
      ['heart attack', 'I21.9'],
      ['high blood pressure', 'I10'],
      ['history of breast cancer', 'Z85.3'],
      ['family history of breast cancer', 'Z80.3'],
      ['BMI 42.3', 'Z68.41'],
      ['uti due to e coli', 'N39.0'],
      ['B12 deficiency', 'E53.8'],
      ['III nerve palsy left eye', 'H49.02'],
      ['iris inflammation', 'H20.9'],
      ['chrnc pncrtts', 'K86.1'],
    ])('%s gives %s first', (query, code) => {
      expect(codesFor(book, query, 1)).toEqual([code])
    })

    test('a drug that the table lacks is found by its class', () => {
      expect(searchTerms(book, 'drug', 'Eliquis').terms[0].term.cells).toContain('T45.515')
    })
  },
)
