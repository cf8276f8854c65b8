// Shows the keys, and lets the player change them and the repeat rates.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { TextField } from "../../ui/fields";
import { Fold } from "../../ui/fold";
import { ACTIONS, codesOf, keyName, type Action, type Controls } from "./controls";

function KeyButton({ action, controls }: { action: Action; controls: Controls }): JSX.Element {
  const [listens, setListens] = useState(false);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!listens || event.repeat || event.key === "Tab" || !event.code) return;
    event.preventDefault();
    controls.bind(action, event.code);
    setListens(false);
  };
  const keys = codesOf(controls.values[action]).map(keyName).join(" or ") || "none";
  return (
    <button
      type="button"
      aria-pressed={listens}
      onClick={({ currentTarget }) => {
        currentTarget.focus();
        setListens(!listens);
      }}
      onKeyDown={onKeyDown}
      // Some browsers click a button when Space comes up, even if its going down was prevented.
      onKeyUp={(event) => {
        if (event.code === "Space" && controls.values[action] === "Space") event.preventDefault();
      }}
      onBlur={() => setListens(false)}
    >
      {ACTIONS[action].title} <kbd>{listens ? "press a key" : keys}</kbd>
    </button>
  );
}

export function ControlsCard({ controls }: { controls: Controls }): JSX.Element {
  const form = { work: controls, failure: controls.failure };
  return (
    <div class="card">
      <Fold title="Keys" matters={matchMedia("(pointer: fine)").matches}>
        <div class="key-list" role="group" aria-label="Keys">
          {(Object.keys(ACTIONS) as Action[]).map((action) => (
            <KeyButton key={action} action={action} controls={controls} />
          ))}
        </div>
        <p class="hint">To change a key, click it and press the new one.</p>
      </Fold>
      <Fold title="Repeat rates" fields={["das", "arr", "softDrop"]} failure={controls.failure}>
        <div class="row">
          <TextField form={form} name="das" label="DAS, ms" inputMode="numeric" />
          <TextField form={form} name="arr" label="ARR, ms" inputMode="numeric" />
          <TextField form={form} name="softDrop" label="Soft drop, ms" inputMode="numeric" />
        </div>
        <p class="hint">
          A key that you hold down starts to repeat after DAS, and then moves a cell every ARR. An
          ARR or a soft drop of 0 goes all the way at once.
        </p>
        <button type="button" onClick={controls.reset}>
          Reset keys and rates
        </button>
      </Fold>
    </div>
  );
}
