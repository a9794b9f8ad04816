import type { JSX } from 'preact';

const BOX = { width: 320, height: 120, left: 36, margin: 10 };
const STEP = 50;

/** A line chart of a player's rating, with one point for each game. */
export function RatingChart({ ratings }: { ratings: number[] }): JSX.Element {
  const { width, height, left, margin } = BOX;
  const low = STEP * Math.floor(Math.min(...ratings) / STEP);
  const high = STEP * (Math.floor(Math.max(...ratings) / STEP) + 1);
  const x = (index: number): number => left + ((width - left - margin) * index) / (ratings.length - 1);
  const y = (rating: number): number => margin + ((height - 2 * margin) * (high - rating)) / (high - low);
  const last = ratings.length - 1;
  return (
    <svg
      class="rating-chart"
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={`Rating from ${ratings[0]} to ${ratings[last]}`}
    >
      {[low, (low + high) / 2, high].map((level) => (
        <g key={level}>
          <line x1={left} x2={width - margin} y1={y(level)} y2={y(level)} />
          <text x={left - 6} y={y(level)}>
            {level}
          </text>
        </g>
      ))}
      <polyline points={ratings.map((rating, index) => `${x(index)},${y(rating)}`).join(' ')} />
      <circle cx={x(last)} cy={y(ratings[last])} r="3.5" />
    </svg>
  );
}
