import { expect, test } from 'vitest'
import { providerNote, runOf, suggestion } from '../../../test/support/cases.ts'
import { createCase, getCase, saveRun } from './cases.ts'
import { draftQueries } from './query-drafts.ts'
import { Store } from './store.ts'

function detailChoices(code: string) {
  const store = new Store()
  const id = createCase(store, 'A case', { setting: 'inpatient', dischargeDate: '2026-03-06' }, providerNote('Text'))
  saveRun(store, id, runOf([suggestion(code)]))
  return draftQueries(getCase(store, id), code).find(({ topic }) => /^(Side|Detail)/.test(topic))?.choices
}

test.each([
  ['I50.9', 'Chronic diastolic (congestive) heart failure'],
  ['I50.20', 'Acute systolic (congestive) heart failure'],
  ['N18.9', 'Chronic kidney disease, stage 3a'],
  ['J96.90', 'Respiratory failure, unspecified with hypoxia'],
  ['I48.91', 'Paroxysmal atrial fibrillation'],
  ['E46', 'Moderate protein-calorie malnutrition'],
  ['D64.9', 'Acute posthemorrhagic anemia'],
  ['J18.9', 'Pneumonitis due to inhalation of food and vomit'],
  ['L89.159', 'Pressure ulcer of sacral region, stage 3'],
  ['S52.509A', 'Unspecified fracture of the lower end of left radius'],
  ['H91.90', 'Unspecified hearing loss, bilateral'],
])('a query about %s offers %s', (code, choice) => expect(detailChoices(code)).toContain(choice))

test.each(['I13.0', 'I50.23', 'E87.6'])('%s lacks no detail', (code) => expect(detailChoices(code)).toBeUndefined())
