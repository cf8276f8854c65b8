// All the film's rocks at once, squeezed to fit, with the periods beside them.
import type { JSX } from "preact";
import { useCallback } from "preact/hooks";
import { themeColor } from "../../shell/theme";
import { grouped } from "../../ui/figures";
import { Canvas, type Painter } from "./canvas";
import { heightAfter } from "./film";
import { bandsOf, colorOf, nameOf, type Band, type Scene } from "./paint";

/** A lower band has no room for its name. */
const LEAST_SHARE = 0.075;

interface Props {
  scene: Scene;
  /** The row that the close-up shows. */
  row: number;
  onPick: (band: Band) => void;
}

export function Overview({ scene, row, onPick }: Props): JSX.Element {
  const { film } = scene;
  const total = heightAfter(film, film.rocks.length);
  const percent = (rows: number): string => `${(100 * Math.min(rows, total)) / total}%`;
  const paint = useCallback<Painter>(
    (pen, width, height) => {
      pen.fillStyle = themeColor("--well");
      pen.fillRect(0, 0, width, height);
      pen.transform(width / film.width, 0, 0, -height / total, 0, height);
      film.rocks.forEach((rock, index) => {
        pen.fillStyle = colorOf(scene, index);
        for (const [x, y] of film.shapes[rock.shape]?.cells ?? [])
          pen.fillRect(rock.x + x, rock.y + y, 1, 1);
      });
    },
    [scene, film, total],
  );
  const shown = (band: Band): number => Math.min(band.high, total) - band.low;
  return (
    <div class="overview">
      <div class="whole">
        <Canvas paint={paint} label={`The tower's first ${grouped(total)} rows`} />
        <i class="here" style={{ bottom: percent(row) }} />
      </div>
      {scene.proof && (
        <div class="bands">
          {bandsOf(scene).map((band) => (
            <div
              key={band.period}
              class={band.period ? "band" : "band first"}
              style={{ bottom: percent(band.low), height: percent(shown(band)) }}
            >
              {shown(band) >= LEAST_SHARE * total && (
                <button type="button" onClick={() => onPick(band)}>
                  {nameOf(band)}
                  {band.period > 0 && <small> +{grouped(band.high - band.low)}</small>}
                </button>
              )}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
