const COLOURS = 8;

/** A side keeps its place in the palette everywhere. */
export const colourName = (place: number) => `--side-${place % COLOURS}`;
export const coloured = (place: number) => ({ "--side": `var(${colourName(place)})` });
