/** A gold note. A code is its name, or an object with more. */
export const gold = (id, codes, more = {}) => ({
  id,
  note: { text: 'Heart failure. No fever.', setting: 'inpatient' },
  codes: codes.map((code) => ({ evidence: [], ...(typeof code === 'string' ? { code } : code) })),
  optional: [],
  ...more,
})

const proposed = (code) => ({
  title: '',
  decision: 'include',
  confidence: 0.9,
  poa: 'Y',
  reason: '',
  evidence: [],
  ...(typeof code === 'string' ? { code } : code),
})

export const attempt = (codes, { steps = [], ...more } = {}) => ({
  result: { status: 'complete', principal: null, codes: codes.map(proposed), ...more },
  steps,
})
