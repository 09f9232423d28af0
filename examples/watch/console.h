/* What goes to standard error: notes, and a progress line if that is a terminal. */
#ifndef WATCH_CONSOLE_H
#define WATCH_CONSOLE_H

void note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Seconds of the recording; `total` is 0 if unknown. */
void show_progress(double done, double total);
void hide_progress(void);

#endif
