import type { SignedCase } from '../../shared/case.ts'
import { asText, type Render } from './format.ts'

/** The documents' text and the trajectory stay behind: a receiver of codes has no need of the whole note. */
const recordOf = ({ documents, signOff: { run, ...signOff }, ...signed }: SignedCase) => ({
  ...signed,
  documents: documents.map(({ text: _, ...document }) => document),
  signOff: { ...signOff, engine: run?.engine ?? null, model: run?.model },
})

export const render: Render = (cases) => asText(`${JSON.stringify(cases.map(recordOf), null, 2)}\n`)
