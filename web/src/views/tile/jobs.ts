import { tileAnswer, tileCount, tileFile } from "./answers";
import { tileBoard, tilePicture, tilePieces, tilePlanted } from "./previews";

export const tileJobs = {
  tileAnswer,
  tileBoard,
  tileCount,
  tileFile,
  tilePicture,
  tilePieces,
  tilePlanted,
};
