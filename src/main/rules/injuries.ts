import { isExternalCause, seventhOf, withSeventh } from '../../shared/code.ts'
import type { Finding } from '../../shared/coding.ts'
import { codePattern } from './code-pattern.ts'
import { guideline, type Rule, replace } from './rule.ts'

// Poisonings, toxic effects, asphyxiation and a suicide attempt hold their own cause. Allergy and suspected abuse take none,
// and for a foreign body in an orifice the book asks for one only if known.
const needsCause = codePattern('S T07 T14 T20-T34 T67-T70 T74 T75.0 T75.1 T75.4 T79 !T14.91 !T31 !T32')
const givesCause = codePattern('V00-Y84 T36-T65 T71')
const isComplicationOfCare = codePattern('T80-T88')
/** The codes whose 7th character an external cause follows. */
const setsEncounter = codePattern('S T07-T34 T66-T88 M48.4 M48.5 M80 M84 M97')

const ENCOUNTERS = { A: 'an initial encounter', D: 'a subsequent encounter', S: 'a sequela' }

/** A fracture's B and C are initial encounters, and its E to R subsequent ones. */
function encounterOf(code: string): keyof typeof ENCOUNTERS | undefined {
  const seventh = seventhOf(code)
  if (!seventh || seventh === 'S') return seventh as 'S' | undefined
  return 'ABC'.includes(seventh) ? 'A' : 'D'
}

export const externalCause: Rule = ({ codes, policy }) => {
  if (!policy.externalCause || codes.some(givesCause)) return []
  const injuries = codes.filter(needsCause)
  const complications = codes.filter(isComplicationOfCare)
  const about = { rule: 'external-cause', citation: guideline('I.C.20.a') }
  if (injuries.length) {
    const message = `No external cause code says how ${injuries.join(', ')} happened.`
    return [{ ...about, severity: 'warning', codes: injuries, message }]
  }
  if (!complications.length) return []
  const message = `A code from Y62-Y84 can name the care behind ${complications.join(', ')}, unless the code already does.`
  return [{ ...about, severity: 'hint', codes: complications, message }]
}

export const seventhCharacterMatch: Rule = ({ book, codes }) => {
  const injuries = codes.filter((code) => setsEncounter(code) && encounterOf(code))
  const [injury = ''] = injuries
  const expected = encounterOf(injury)
  if (!expected) return []
  return codes.filter(isExternalCause).flatMap((cause): Finding[] => {
    const stated = encounterOf(cause)
    if (!stated || injuries.some((one) => encounterOf(one) === stated)) return []
    const matching = withSeventh(cause, expected)
    return [
      {
        rule: 'seventh-mismatch',
        severity: 'warning',
        codes: [cause, ...injuries],
        message: `${cause} is for ${ENCOUNTERS[stated]}, but ${injury} is for ${ENCOUNTERS[expected]}.`,
        citation: guideline('I.C.20.a.2'),
        fixes: book.entry(matching) ? [replace(cause, matching)] : [],
      },
    ]
  })
}
