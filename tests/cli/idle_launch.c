// Links AMD's real library, and launches nothing.
int hipGraphLaunch(void* exec, void* stream) { return 0; }
