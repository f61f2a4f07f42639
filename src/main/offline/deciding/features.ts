import { lazy, memoize, memoizeWeakly } from '../../../shared/memo.ts'
import { codePattern } from '../../rules/code-pattern.ts'
import { readTable } from '../../settings/tables.ts'
import type { Draft } from '../draft.ts'
import { LOOSE } from '../phrases/match.ts'
import { QUALIFIERS } from '../phrases/words.ts'
import { isPast, type Mention, type Passage, type Reading, textAround } from '../reading.ts'

const chronicPattern = lazy(() =>
  codePattern(
    readTable<'codes'>('lexicon', 'chronic.tsv')
      .map(({ codes }) => codes)
      .join(' '),
  ),
)
export const isChronic = memoize((code: string) => chronicPattern()(code))

export const isSymptom = codePattern(
  'R !R65 !R57 !R78.81 !R73.03 !R64 M25.4-M25.6 M79.1 M79.6 M79.89 M54.2 M54.5 M54.6 M54.9 H92.0 H57.1',
)
const isInjury = codePattern('S T07-T34')

/** Codes of one class are written about, and reported, in the same way. */
export const classOf = memoize((code: string): string => {
  if (isSymptom(code)) return 'symptom'
  if (code.startsWith('Z79')) return 'drug'
  if (/^(?:Z|F17|I25\.2)/.test(code)) return 'status'
  if (/^[V-Y]/.test(code)) return 'cause'
  if (/^(?:C|D0)/.test(code)) return 'cancer'
  return isInjury(code) ? 'injury' : isChronic(code) ? 'chronic' : 'acute'
})

const SENTENCE_CUES = Object.entries({
  treated:
    /\b(?:treat|start|given|receiv|manag|continu|replet|replac|resolv|improv|held|consult|transfus|prescrib|resum|titrat|increas|requir|refer)/i,
  imaged:
    /\b(?:CT|CTA|MRI|CXR|US|TTE|x-?ray|ultrasound|imaging|echo|EKG|ECG|radiograph|showed|shows|revealed|demonstrat|noted)/i,
  diagnosed:
    /\b(?:diagnos|dx|consistent with|c\/w|confirm|found to have|admitted (?:for|with)|attributed|felt to|due to|secondary to|2\/2|complicated by|c\/b|developed)/i,
  incidental: /\b(?:incidental|trace|trivial|minimal|unchanged|not clinically|no intervention|expected|artifact)/i,
  presented: /\b(?:present(?:s|ed|ing)|p\/w|complain|c\/o|reports?|endors|states)/i,
  over: /\b(?:resect|remission|no recurrence|NED|cured|completed|excised|ectomy|years ago|(?:19|20)\d\d|s\/p|status post|off all|as a child|childhood|remote)/i,
  ongoing:
    /\b(?:metasta|mets|cycle|on chemo|currently|active|progress|new(?:ly)? diagnos|biopsy|pathology|stage|palliative|undergoing)/i,
  home: /\b(?:home|chronic(?:ally)?|long-term|continued?|resumed?|daily|nightly|baseline|takes|taking|discharged on|lifelong|held)\b/i,
  short:
    /\b(?:ppx|prophyla|drip|gtt|sliding|IV|bolus|x ?\d+ ?d|for \w+ (?:days|weeks)|course|taper|burst|stopped|discontinued|dose of|PCA|subq|SQ)/i,
})

const cuesIn = memoizeWeakly(({ text }: Passage) =>
  SENTENCE_CUES.flatMap(([name, pattern]) => (pattern.test(text) ? name : [])),
)

export const bucket = (value: number, ...limits: number[]): number => limits.filter((limit) => value >= limit).length

/** Whether a mention is what its line or sentence is about, as in a problem list. */
export function placeOf({ passage, at }: Mention): string {
  const { words, opening } = passage
  const leads = words.slice(0, at[0]).every(({ text }) => QUALIFIERS.has(text))
  const next = words[(at.at(-1) ?? 0) + 1]
  const standsAlone = next?.after !== '' || words.length - at.length < 4
  if (opening === 'problem') return leads ? 'title' : 'in title'
  if (leads) return `${opening === 'inline' ? 'opens sentence' : 'opens line'}${standsAlone ? ' alone' : ''}`
  return words[at[0] ?? 0]?.after && standsAlone ? 'listed' : 'within'
}

const CONCLUSIONS = new Set(['diagnosis', 'assessment'])

/** Whether the note has a list of conclusions to be missing from, or is too short to need one. */
const outlineOf = memoizeWeakly(({ passages }: Reading) => {
  if (passages.length <= 6) return 'brief'
  return passages.some(({ section }) => CONCLUSIONS.has(section)) ? 'concluded' : 'open'
})

const SLACK_LEVELS = [0.25, 0.52, 0.9, 1.3]

function wordingFeatures(mention: Mention): string[] {
  const { passage, at, origin, slack, isShared } = mention
  const [first = 0, last = 0] = [at[0], at.at(-1)]
  const head = passage.words[first]
  const next = passage.words[last + 1]
  const previous = passage.words[first - 1]
  return [
    `origin ${origin}`,
    `origin ${origin} words ${Math.min(at.length, 3)}`,
    `words ${Math.min(at.length, 5)}`,
    `slack ${bucket(slack, ...SLACK_LEVELS)}`,
    `before ${previous && !head?.after ? previous.text : '-'}`,
    `after ${next && !next.after ? next.text : '-'}`,
    ...(isShared ? ['shared'] : []),
    ...(at.length === 1 && head?.isVariant ? ['variant'] : []),
    ...(at.length === 1 ? [`word ${head?.text}`] : []),
    ...(head?.isAbbreviated ? ['abbreviated'] : []),
    ...(/^\W*\d/.test(textAround(mention).after) ? ['number follows'] : []),
  ]
}

const looseness = ({ slack, isShared, origin }: Mention) =>
  slack + (isShared ? 0.5 : 0) + (origin === 'lexicon' ? 0 : origin === 'shortcut' ? 0.6 : 0.2)

/** What the scorer knows of a code that the note names. */
export function candidateFeatures(
  { reading }: Draft,
  code: string,
  mentions: Mention[],
  rule?: string,
  isGuess = false,
): string[] {
  const { visit } = reading
  const kind = classOf(code)
  const outline = outlineOf(reading)
  const closest = mentions.reduce((a, b) => (looseness(b) < looseness(a) ? b : a))
  const isConcluded = mentions.some(({ passage }) => CONCLUSIONS.has(passage.section))
  const tense = mentions.every(isPast) ? 'past' : mentions.some(isPast) ? 'past and now' : 'now'
  // Whether a cancer is over is often told in the next sentence: "The primary was excised nine years ago."
  const next = kind === 'cancer' || code.startsWith('Z85') ? reading.passages[closest.passage.index + 1] : undefined
  const sequel =
    next && /\bprimary\b|^(?:It|This|That)\b/.test(next.text) ? cuesIn(next).map((cue) => `${kind} cue ${cue}`) : []
  const ruled = rule ? [`rule ${rule}`, `${visit} rule ${rule}`] : []
  // A note of a few sentences has no structure to weigh, and little in it is beside the point.
  if (outline === 'brief') {
    const wording = wordingFeatures(closest).filter(
      (feature) => !/^(?:before|after)/.test(feature) && (closest.origin !== 'lexicon' || !feature.startsWith('word')),
    )
    const cues = kind === 'cancer' || rule ? cuesIn(closest.passage).map((cue) => `${kind} cue ${cue}`) : []
    return [
      'brief',
      `brief ${kind} ${tense}`,
      `brief ${rule ?? closest.origin}`,
      ...(code === 'Z79.899' ? [`code ${code}`] : []),
      ...ruled,
      ...wording,
      ...new Set([...cues, ...sequel]),
    ]
  }
  // An office visit is coded for what it addressed (IV.J), however plainly the history names something else.
  if (
    visit === 'office' &&
    outline === 'concluded' &&
    kind !== 'cause' &&
    !isConcluded &&
    !mentions.some(({ passage }) => passage.section === 'plan')
  ) {
    const sections = mentions.map(({ passage }) => `unaddressed ${kind} in ${passage.section}`)
    return [
      'unaddressed',
      `unaddressed ${kind}`,
      `unaddressed ${rule ?? closest.origin}`,
      ...new Set(sections),
      `slack ${bucket(closest.slack, ...SLACK_LEVELS)}`,
    ]
  }
  const times = bucket(new Set(mentions.map(({ passage }) => passage)).size, 2, 3, 5)
  const features = [
    'bias',
    `${visit} ${kind}`,
    `${visit} ${outline} ${isConcluded}`,
    `${visit} ${outline} ${isConcluded} ${kind}`,
    `${kind} ${tense}`,
    `${visit} ${kind} ${tense}`,

    `chapter ${code[0]}`,
    `category ${code.slice(0, 3)}`,
    `code ${code}`,
    ...(visit === 'stay' ? [`stay code ${code}`] : []),
    ...ruled,
    ...(mentions.every(({ status }) => status === 'uncertain') && !isConcluded ? ['uncertain'] : []),
    ...sequel,
    ...wordingFeatures(closest),
  ]
  features.push(`times ${times}`, `${kind} times ${times}`)
  // Where a note names a thing says much of a plain match, and little of one that may not be there at all.
  for (const mention of mentions) {
    const { section } = mention.passage
    if (isGuess || mention.slack >= LOOSE || mention.isShared || mention.origin === 'shortcut' || mention.within) {
      features.push(`doubtfully in ${section}`, `doubtfully ${placeOf(mention)}`)
      continue
    }
    const place = placeOf(mention)
    features.push(
      `in ${section}`,
      `${kind} in ${section}`,
      `${visit} in ${section}`,
      `${place}`,
      `${kind} ${place}`,
      `${place} in ${section}`,
    )
    if (section === 'diagnosis' || section === 'assessment')
      features.push(
        `concluded ${mention.status === 'historical'} ${visit}`,
        `concluded rank ${bucket(mention.passage.rank, 1, 3)} ${place.startsWith('opens')}`,
        `concluded ${kind === 'symptom'}`,
      )
    for (const cue of cuesIn(mention.passage)) features.push(`cue ${cue}`, `${kind} cue ${cue}`)
  }
  if (mentions.every(({ passage }) => passage.section === closest.passage.section))
    features.push(`only in ${closest.passage.section}`, `${kind} only in ${closest.passage.section}`)
  return [...new Set(features)]
}
