import type { Bytes } from "../../library/c_types";
import { badInput } from "../../library/failure";
import type { Scope } from "../../library/scope";
import { readFumen } from "./fumen_replay";
import { isLog, readLog } from "./log_replay";
import type { Round } from "./replay";
import { openSession } from "./session";
import type { GameValues, Values } from "./values";

const MOST_FILE_BYTES = 200e6;

/** Unlike `file.text()`, this heeds a byte-order mark of UTF-16. */
function readText(file: File): Promise<string> {
  if (file.size > MOST_FILE_BYTES) throw badInput("replay", "a replay may have 200 MB at most");
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(badInput("replay", `${file.name} could not be read`));
    reader.readAsText(file);
  });
}

async function readReplay(scope: Scope, source: Pick<Values, "replay" | "file">): Promise<Round[]> {
  const text = source.file ? await readText(source.file) : source.replay;
  return scope.about("replay", () => (isLog(text) ? readLog : readFumen)(scope, text));
}

function gameFumen(scope: Scope, game: { values: GameValues; snapshot: string }): Bytes {
  return scope.c.omino_session_fumen(openSession(scope, game.values, game.snapshot));
}

export const playJobs = { readReplay, gameFumen };
