export { changeLines, changeTotals, type FilesNote, filesNote, pathText } from "./changes.js";
export { contentLabel } from "./content.js";
export { TranscriptFold, type TranscriptInput } from "./fold.js";
export {
  type FormChoice,
  type FormField,
  type FormProblem,
  type FormValue,
  fieldProblem,
  formProblems,
  readForm,
} from "./forms.js";
export type * from "./items.js";
export { type Question, readQuestion } from "./questions.js";
export { type LogSource, type TranscriptOptions, TranscriptReader } from "./reader.js";
export { TurnSummarizer, type TurnSummary } from "./summary.js";
export { mergeToolCall, type Tool, type ToolDiff } from "./tools.js";
export { endingOf } from "./turns.js";
