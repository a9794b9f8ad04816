import type * as Phaser from 'phaser';
import { COMBO_TICKS, multiplierOf } from '../../../shared/bricks/combo.ts';
import { FIELD_SIZE } from '../../../shared/bricks/geometry.ts';
import { levelOf, type Rules } from '../../../shared/bricks/rules.ts';
import type { Run } from '../../../shared/bricks/run.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/ticks.ts';
import { BRICK_HUES, FROST } from '../../art/bricks.ts';
import { GOLD } from '../../art/paint.ts';
import { colourOf } from './pieces.ts';

type Text = Phaser.GameObjects.Text;

const MIDDLE = FIELD_SIZE / 2;
const METER = { left: MIDDLE - 70, top: 46, width: 190, height: 8 };
const SANS = 'ui-rounded, system-ui, sans-serif';
const SERIF = '"Iowan Old Style", "Palatino Linotype", Palatino, Georgia, serif';

/** The words on a field: the combo with its multiplier and timer, the level's name, and warnings. */
export class Signs {
  private readonly multiplier: Text;
  private readonly count: Text;
  private readonly title: Text;
  private readonly warning: Text;
  private readonly meter: Phaser.GameObjects.Graphics;
  private readonly rules: Rules;
  private readonly nameOf: (seat: number) => string;

  constructor(
    scene: Phaser.Scene,
    layer: Phaser.GameObjects.Container,
    rules: Rules,
    nameOf: (seat: number) => string,
  ) {
    this.rules = rules;
    this.nameOf = nameOf;
    // Text is rendered at twice its size and scaled down, to stay sharp on a high-density screen.
    const text = (x: number, y: number, size: number, family: string, color: string): Text =>
      scene.add
        .text(x, y, '', { font: `700 ${2 * size}px ${family}`, color, align: 'center', padding: { y: 8 } })
        .setScale(0.5)
        .setOrigin(0.5);
    this.multiplier = text(METER.left - 12, 35, 44, SANS, '#fff').setOrigin(1, 0.5);
    this.count = text(METER.left, 25, 28, SANS, GOLD.light).setOrigin(0, 0.5);
    this.title = text(MIDDLE, 490, 36, SERIF, GOLD.light);
    this.warning = text(MIDDLE, 438, 30, SANS, FROST.base);
    this.meter = scene.add.graphics();
    layer.add([this.meter, this.multiplier, this.count, this.title, this.warning]);
  }

  draw(run: Run): void {
    this.drawCombo(run);
    const serving = run.serveTicks > 0;
    if (serving) this.title.setText(`${run.level + 1} · ${levelOf(this.rules, run.level).name}`);
    this.title.setAlpha(Math.min(run.serveTicks / 20, 1));

    const [attack] = run.incoming;
    this.warning.setVisible(attack !== undefined);
    if (!attack) return;
    const seconds = Math.ceil((attack.tick - run.tick) / TICKS_PER_SECOND);
    this.warning.setText(`${this.nameOf(attack.from)} hardens ${attack.bricks} bricks in ${seconds}`);
    this.warning.setScale(Math.min(0.5, (FIELD_SIZE - 20) / this.warning.width));
  }

  private drawCombo({ combo, comboTicks }: Run): void {
    const multiplier = multiplierOf(combo);
    const { base } = BRICK_HUES[multiplier - 1];
    const alpha = combo > 0 ? 1 : 0.4;
    if (this.multiplier.text !== `×${multiplier}`) this.multiplier.setText(`×${multiplier}`).setColor(base);
    this.multiplier.setAlpha(alpha);
    this.count.setText(`Combo ${combo}`).setAlpha(alpha);
    const { left, top, width, height } = METER;
    this.meter.clear().fillStyle(0xffffff, 0.12).fillRect(left, top, width, height);
    this.meter.fillStyle(colourOf(base)).fillRect(left, top, (width * comboTicks) / COMBO_TICKS, height);
  }
}
