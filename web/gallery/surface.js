// The surface that every card rides, as the pointer meets it. card.vert draws the same surface.

/** Lengths are CSS pixels from the middle of the gallery, to the right or downward. */
export class Surface {
  flatness = 1;
  bulge = 0;

  /**
   * @param {number} width
   * @param {number} height
   * @param {boolean} isVertical
   * @param {number} bend The angle that the gallery's longer side subtends at the viewer.
   */
  constructor(width, height, isVertical, bend) {
    this.width = width;
    this.height = height;
    this.isVertical = isVertical;
    this.radius = Math.max(width, height) / 2 / Math.tan(bend / 2);
    this.edge = (isVertical ? height : width) / 2;
    /** The length of cylinder between the middle of the screen and its edge. */
    this.arc = this.radius * Math.atan(this.edge / this.radius);
  }

  /**
   * Where a point of the run appears on screen, and how much it is magnified there.
   * @param {number} along
   */
  project(along) {
    const { radius, flatness } = this;
    const curl = 1 - flatness;
    const wave = Math.cos(Math.PI * (along / this.arc + 1 / 3));
    const side = flatness * along + curl * radius * Math.sin(along / radius);
    const depth = flatness * radius
      + curl * (radius * Math.cos(along / radius) - this.bulge * this.arc * wave);
    const scale = radius / Math.max(depth, 1);
    return { screen: side * scale, scale };
  }

  /**
   * The point of the run that appears at a place on screen.
   * @param {number} screen
   */
  unproject(screen) {
    let along = 0;
    for (let step = this.edge; step > 0.01; step /= 2) {
      along += this.project(along).screen < screen ? step : -step;
    }
    return along;
  }
}
