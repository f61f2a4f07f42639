import type { Note } from '../../shared/coding.ts'

/** Outpatient notes differ: an emergency visit is coded like a stay, and an office visit for its problems alone. */
export type Visit = 'stay' | 'emergency' | 'office'

const EMERGENCY_WORDS =
  /\b(?:emergency (?:department|room)|E[DR]|EMS|ambulance|paramedics?|triage|disposition|discharged?|tonight|(?:hours?|minutes) (?:ago|prior|before)|this (?:morning|evening|afternoon)|brought (?:in|by)|was given|IV|return (?:if|for|to the)|(?:his|her) (?:own|regular|primary|family) (?:care )?(?:doctor|physician)|pediatrician)\b/gi
const OFFICE_WORDS =
  /\b(?:clinic|office|new patient|annual|established|referred|presents? (?:today|for)|medical reasoning|follow[- ]?up (?:of|for|visit|evaluation)|(?:return|follow up|back) in \w+ (?:months|weeks)|refill\w*|referral|I (?:have )?(?:recommended|explained|discussed))\b/gi

export function visitOf({ setting, text }: Note): Visit {
  if (setting === 'inpatient') return 'stay'
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0
  return count(EMERGENCY_WORDS) > count(OFFICE_WORDS) ? 'emergency' : 'office'
}
