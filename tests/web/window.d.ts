interface Window {
  sentDirectly: number;
  isPhotographed?: boolean;
  /** Gives the game one frame, in which that many ticks have passed. See clock.js. */
  runFrame(ticks: number): Promise<void>;
}
