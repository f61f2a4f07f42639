import { withSeventh } from '../../../shared/code.ts'
import { lazy, memoizeWeakly } from '../../../shared/memo.ts'
import type { CodeBook } from '../../reference/code-book.ts'
import { type Drug, readDrugs } from '../../reference/lexicon.ts'
import type { Draft } from '../draft.ts'
import { isAffirmed, type Mention, mentionsOf, type Reading, textAround } from '../reading.ts'

const drugs = lazy(() => new Map(readDrugs().map((drug) => [drug.drug, drug])))

const INTENTS = { accidental: '1', selfHarm: '2', assault: '3', undetermined: '4', adverse: '5', underdosing: '6' }

/** Up to three words, none of which starts another thought. */
const FEW_WORDS = String.raw`(?:(?!(?:so|but|to|was|were|with|for|on|treated|given|started)\b)[\w%./-]+,? ){0,3}$`
const BLAMED_BEFORE = new RegExp(
  String.raw`\b(due to|secondary to|2/2|d/t|caused by|attributed to|attributable to|attribute to|put down to|blamed on|made worse by|induced by|related to|(?:side|adverse) effects? (?:of|from)|reaction to|anaphylaxis to|complication of|exacerbated by|worsened by|from|setting of|iso|i/s/o|after|following) ${FEW_WORDS}`,
)
const BLAMED_AFTER =
  /^[ -]?(?:neuro|nephro|hepato|cardio)?(induced|related|associated|toxicity|side effect|adverse|effect|reaction)|^(?: [\w,]+){0,4} (caused|causing|led to|resulted in|resulting in|c\/b|complicated by|culprit|the cause|blamed|implicated)\b/
const HARM_NEARBY =
  /\b(adverse|side effects?|drug[- ]induced|reaction|rxn|toxicity|precipitated|responsible|brought on|intolerance)\b/
const MOVED_OFF =
  /\b(?:wean|taper|switch|transition|chang|convert|remov|narrow|benefit|bridg|relief|withdrawal|aside|apart|reduc|escalat|off)\w* (?:\w+ )?from [^,;]*$/
const POISONED =
  /\b(?:overdos|OD\b|ingest|drank|poison|empty bottles?|sting|stung|envenom|swallow|took (?:\w+ ){0,2}(?:\d\d+|extra|double|too m|a (?:bottle|handful))|(?:double|triple|extra|wrong) dos|mistakenly took|by mistake)/i
const UNDERDOSED =
  /\b(?:miss(?:e[sd]|ing)|only half|skip(?:ped|ping|s)?|(?:r[au]n(?:ning)?|been) out of|not (?:been )?tak(?:ing|en)|(?:stopp(?:ed|ing)|quit) taking|stopped (?:his|her)|self-discontinu|non-?adheren|non-?complian|ration|halv|cut back|stretch|underdos|forg[eo]t|(?<=\b(?:he|she) )stopped|make it last|(?:chose|decided) to stop|afford|without (?:his|her)|off (?:his|her))/

const intentOf = memoizeWeakly(({ passages }: Reading): string => {
  const says = (pattern: RegExp) => mentionsOf(passages, pattern).length > 0
  if (
    passages.some(({ text }) =>
      /\b(?:undetermined intent|intent (?:\w+ ){0,3}(?:undetermined|be determined)|be determined whether)/i.test(text),
    )
  )
    return INTENTS.undetermined
  if (
    says(
      /\b(?:suicide (?:attempt|gesture)|attempted suicide|intentional(?:ly)?|deliberate(?:ly)?|self[- ]harm|(?:end|kill|harm) (?:his life|her life|himself|herself))\b/i,
    )
  )
    return INTENTS.selfHarm
  return says(/\b(?:poisoned by (?:his|her|a)|spiked (?:his|her) drink|drugged)\b/i)
    ? INTENTS.assault
    : INTENTS.accidental
})

function underdosingReason(text: string): string {
  if (/afford|cost|pay for|financ|insurance|copay|ration/i.test(text)) return 'Z91.120'
  if (/forg[eo]t|accidental|unintentional|dementia|memory|confus/i.test(text))
    return /dementia|age-related/i.test(text) ? 'Z91.130' : 'Z91.138'
  return /ran out|run out/i.test(text) ? 'Z91.138' : 'Z91.128'
}

/** A drug that reacts with alcohol is a poisoning by both, even at its prescribed dose (I.C.19.e.5.b.iv). */
const interactionWithAlcohol = memoizeWeakly(({ note, mentions }: Reading) =>
  mentions.drug.some(({ target }) => target === 'ethanol') ? /\binteraction\b/i.exec(note.text) : null,
)
const reactsWithAlcohol = ({ stem }: Drug) => /^T(?:40|42|43|51)/.test(stem)

/** Where a later release has divided a drug's stem, the last of the new ones is that for "other" substances. */
function effectCode(book: CodeBook, { stem }: Drug, intent: string): string {
  const code = withSeventh(stem + intent, 'A')
  if (book.entry(code) || !stem.endsWith('X')) return code
  return book.billableUnder(stem.slice(0, -1)).findLast((entry) => entry.code.endsWith(`${intent}A`))?.code ?? code
}

interface Use {
  code: string
  rule: string
  reason: string
  cue?: string
}

function usesOf(reading: Reading, mention: Mention, drug: Drug): Use[] {
  const { passage } = mention
  const { before, after } = textAround(mention)
  const isVenom = drug.stem.startsWith('T63')
  const effect = (intent: string) => effectCode(reading.book, drug, intent)
  if (
    passage.section === 'allergies' ||
    /\ballerg(?:y|ies|ic) to (?:[\w-]+,? ){0,5}$/.test(before) ||
    /^ allerg|^(?: \w+)? (?:gives|causes|makes) (?:him |her )?(?:a rash|hives|break out|anaphylaxis)/.test(after)
  ) {
    return isAffirmed(mention)
      ? [{ code: drug.allergy, rule: 'allergy', reason: `The patient is allergic to ${drug.drug}.` }]
      : []
  }
  const uses: Use[] = []
  const underdosed =
    UNDERDOSED.exec(before.slice(-60)) ?? /^.{0,12}(?:non-?adheren|non-?complian|underdos|ran out)/.exec(after)
  if (underdosed && drug.longTerm && mention.status !== 'hypothetical') {
    const reason = `Taking less ${drug.drug} than prescribed is underdosing (I.C.19.e.5.c).`
    const cue = underdosed[0].slice(-5)
    uses.push(
      { code: effect(INTENTS.underdosing), rule: 'underdosing', reason, cue },
      { code: underdosingReason(passage.text), rule: 'underdosing reason', reason, cue },
    )
  }
  if (!isAffirmed(mention)) return uses
  const poisoned =
    POISONED.exec(before.slice(-70) + (isVenom ? passage.text : '')) ??
    POISONED.exec(after.slice(0, 30)) ??
    (reactsWithAlcohol(drug) ? interactionWithAlcohol(reading) : null)
  const blamed = MOVED_OFF.test(before)
    ? null
    : (BLAMED_BEFORE.exec(before) ??
      BLAMED_AFTER.exec(after) ??
      HARM_NEARBY.exec(before.slice(-50) + after.slice(0, 50)))
  if (
    poisoned &&
    drug.drug !== 'naloxone' &&
    !(drug.drug === 'ethanol' && poisoned[0].toLowerCase() === 'drank' && !interactionWithAlcohol(reading)) &&
    !/\b(?:treated|given|received|reversed|responded|started)\b[^,;]*$/.test(before)
  ) {
    const reason = `An overdose or wrong use of ${drug.drug} is a poisoning, accidental unless the note gives another intent (I.C.19.e.5.b).`
    uses.push({ code: effect(intentOf(reading)), rule: 'poisoning', reason, cue: poisoned[0].slice(0, 4) })
  } else if (blamed && !underdosed && drug.stem < 'T51') {
    const reason = `Harm from ${drug.drug}, taken as prescribed, is an adverse effect (I.C.19.e.5.a).`
    const namesHarm = passage.mentions.some(({ kind }) => kind === 'condition')
    const cue = blamed[1] ?? blamed[2] ?? ''
    const isWeak =
      /^(?:from|after|following|setting of|iso|i\/s\/o|effect|reaction|rxn|toxicity|precipitated|responsible|intolerance)$/.test(
        cue,
      )
    uses.push({
      code: effect(INTENTS.adverse),
      rule: `adverse${isWeak ? ' weak' : ''}${namesHarm ? '' : ' alone'}`,
      reason,
      cue,
    })
  }
  if (/\b(?:off|stop|discontinue|no longer on) (?:of )?$/.test(before)) return uses
  return [
    ...uses,
    {
      code: drug.longTerm,
      rule: 'long-term',
      reason: `The patient takes ${drug.drug} long term (I.C.21.c.3).`,
      cue: drug.drug,
    },
  ]
}

/** Allergies, long-term use, adverse effects, poisonings and underdosing. */
export function proposeDrugCodes(draft: Draft): void {
  const { reading } = draft
  const uses = reading.mentions.drug.flatMap((mention) => {
    const drug = drugs().get(mention.target)
    return drug ? usesOf(reading, mention, drug).map((use) => ({ ...use, mention })) : []
  })
  for (const [code, found] of Map.groupBy(uses, (use) => use.code)) {
    const { rule, reason } = found.reduce((a, b) => (b.rule.length < a.rule.length ? b : a))
    if (!reading.book.entry(code)?.billable) continue
    const features = [...new Set(found.map(({ cue }) => `${rule} cue ${cue}`))]
    draft.propose(
      code,
      found.map(({ mention }) => mention),
      { rule: { id: rule, reason }, features },
    )
  }
}
