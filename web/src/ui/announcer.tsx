// A short remark at the foot of the page, which screen readers speak.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

const SHOWN_MS = 4000;

let latest = "";
let show: ((remark: { text: string }) => void) | undefined;

export function announce(text: string): void {
  latest = text;
  show?.({ text });
}

export function Announcer(): JSX.Element {
  const [remark, setRemark] = useState({ text: latest });
  show = setRemark;
  useEffect(() => {
    if (!remark.text) return;
    const timer = setTimeout(() => announce(""), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [remark]);
  return (
    <div class="announcer" role="status">
      {remark.text && <p>{remark.text}</p>}
    </div>
  );
}
