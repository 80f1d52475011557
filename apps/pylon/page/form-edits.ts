/** What has been entered in an agent's form. It outlives the view and a reload, but for a secret. */
import type { FormField } from "@holdfast/transcript";
import { useState } from "react";
import { type Edits, isSecret } from "./form-fields.js";
import { useStored } from "./stored.js";

/** A form can be answered elsewhere, and then nothing here hears of it. So only the latest are kept. */
const MAX_KEPT = 20;

interface Kept {
  form: string;
  edits: [key: string, entered: string[]][];
}

export function useEdits(form: string, fields: readonly FormField[]): [Edits, (edits: Edits) => void] {
  const [kept, setKept] = useStored<Kept[]>("forms", []);
  const [secrets, setSecrets] = useState<Kept["edits"]>([]);
  function edit(edits: Edits): void {
    const secretKeys = new Set(fields.filter(isSecret).map(({ key }) => key));
    const open = [...edits].filter(([key]) => !secretKeys.has(key));
    setSecrets([...edits].filter(([key]) => secretKeys.has(key)));
    setKept((old) => {
      const others = old.filter((each) => each.form !== form);
      return open.length > 0 ? [...others, { form, edits: open }].slice(-MAX_KEPT) : others;
    });
  }
  return [new Map([...(kept.find((each) => each.form === form)?.edits ?? []), ...secrets]), edit];
}
