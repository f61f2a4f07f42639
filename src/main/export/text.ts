import type { SignedCase } from '../../shared/case.ts'
import { diagnosesOf, roleLabel } from './diagnoses.ts'
import { asText, oneLine, type Render } from './format.ts'

const blockOf = (signed: SignedCase): string =>
  [
    `Account ${oneLine(signed.encounter.accountNumber)}${signed.superseded ? ' (superseded)' : ''}`,
    ...diagnosesOf(signed).map(({ code, title, role, poa }) =>
      [code, title, roleLabel(signed, role), ...(poa ? [`POA ${poa}`] : [])].join('\t'),
    ),
  ].join('\n')

/** For the clipboard. Tabs part the columns, so that it also pastes into a spreadsheet. */
export const render: Render = (cases) => asText(`${cases.map(blockOf).join('\n\n')}\n`)
