/* Stands for a compiler in app.build. It joins its inputs, in capitals, into the file "output".
 * If that fails, the exit status is errno. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#ifndef O_BINARY
#define O_BINARY 0
#endif

enum { kInputs = 4, kInputBytes = 1000 };

int main(void) {
  static char text[kInputs * kInputBytes];
  for (int i = 0; i < kInputs; ++i) {
    const char name[] = {(char)('0' + i), '\0'};
    const int input = open(name, O_RDONLY | O_BINARY);
    if (input < 0 || read(input, text + i * kInputBytes, kInputBytes) < 0) return errno;
    close(input);
  }
  for (unsigned i = 0; i < sizeof text; ++i) {
    if (text[i] >= 'a') text[i] = (char)(text[i] - 'a' + 'A');
  }
  const int output = open("output", O_WRONLY | O_CREAT | O_EXCL | O_BINARY, 0600);
  if (output < 0 || write(output, text, sizeof text) < 0 || close(output) != 0) return errno;
  return 0;
}
