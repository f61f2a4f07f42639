import fc from 'fast-check'
import { expect, test } from 'vitest'
import { dateReadings, releaseDate } from './dates.ts'
import { dischargeReadings, statedFacts } from './stated-facts.ts'

test.each([
  ['Ms. Roe is a 71-year-old right-handed woman with CHF.', { age: 71, sex: 'F' }],
  ['HPI: 58 yo M p/w chest pain', { age: 58, sex: 'M' }],
  ['64F with COPD', { age: 64, sex: 'F' }],
  ['This is a 3-month-old boy.', { age: 0, sex: 'M' }],
  ['The patient is a 40-year-old whose wife is a nurse.', { age: 40 }],
  ['Her husband is a 90-year-old man. She is an 85-year-old lady.', { age: 85, sex: 'F' }],
  ['Born to a 28-year-old woman.', {}],
  ['Temp: 101F with chills. Foley: 16F with clear urine.', {}],
  ['Ultrasound\nGestational age: 32 weeks\nFetal sex: male', {}],
  ['Age/Sex: 67/M', { age: 67, sex: 'M' }],
  ['Age: 18 months', { age: 1 }],
  ['Name: Test  Sex:\u00a0Female | Acct #: 0012-A', { sex: 'F', accountNumber: '0012-A' }],
  ['MRN: 555123\nAccount: pending', {}],
  [
    'Patient class: Emergency\nDOS: Mar 4, 2026',
    { setting: 'outpatient', emergency: true, dischargeDate: '2026-03-04' },
  ],
  ['DISCHARGE SUMMARY\nDate of service: 2026-03-02', { setting: 'inpatient' }],
  ['Expected discharge date: 2026-03-09', {}],
  ['Admission Date: 03/01/2026 Discharge Date: 03/04/2026', {}],
  [
    'DOB: 03/15/1950\nAdmission Date: 03/01/2026 Discharge Date: 03/04/2026 14:10',
    { age: 75, admitDate: '2026-03-01', dischargeDate: '2026-03-04' },
  ],
])('%j states %j', (text, facts) => {
  expect(statedFacts(text)).toEqual(facts)
})

test('an ambiguous date picks a release only if both readings pick the same', () => {
  expect(releaseDate(dischargeReadings('Discharge date: 02/03/2026'))).toBe('2026-02-03')
  expect(releaseDate(dischargeReadings('Discharge date: 03/04/2026'))).toBeUndefined()
})

test('a date is among the readings of each of its spellings, and alone where the spelling is certain', () => {
  const dates = fc.date({ min: new Date('1990-01-01'), max: new Date('2040-01-01'), noInvalidDate: true })
  fc.assert(
    fc.property(dates, (date) => {
      const iso = date.toISOString().slice(0, 10)
      const spelled = (locale, dateStyle) => date.toLocaleDateString(locale, { dateStyle, timeZone: 'UTC' })
      const named = ['en-US', 'en-GB'].flatMap((locale) => ['medium', 'long', 'full'].map((s) => spelled(locale, s)))
      for (const text of [date.toISOString(), iso.replaceAll('-', ''), ...named])
        expect(dateReadings(text)).toEqual([iso])
      expect(dateReadings(spelled('en-GB', 'short'))).toContain(iso)
      expect(dateReadings(spelled('en-GB', 'short'), 'day-first')).toEqual([iso])
    }),
  )
})

test.each(['2026-02-30', '13/13/2026', '46085', '1772582400', '2026-03', 'soon'])('%s is not a date', (text) => {
  expect(dateReadings(text)).toEqual([])
})
