import { ccExclusions, ccLevels } from './cc-lists.ts'
import { editParts } from './code-edits.ts'
import { conversionTable } from './conversion.ts'
import { guidelines } from './guidelines.ts'
import { hccMappings } from './hcc.ts'
import { orderFile } from './order-file.ts'
import type { Part } from './part.ts'
import { poaExempt } from './poa-exempt.ts'
import { tabular } from './tabular.ts'
import { termParts } from './terms.ts'

export const PARTS: Part[] = [
  orderFile,
  tabular,
  ...termParts,
  guidelines,
  poaExempt,
  ccLevels,
  ccExclusions,
  ...editParts,
  hccMappings,
  conversionTable,
]
