import { tileAnswer, tileCount, tileFile } from "./answers";
import { tileBoard, tilePicture, tilePieces, tilePlanted, tileRehearsal } from "./previews";

export const tileJobs = {
  tileAnswer,
  tileBoard,
  tileCount,
  tileFile,
  tilePicture,
  tilePieces,
  tilePlanted,
  tileRehearsal,
};
