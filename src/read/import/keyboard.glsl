// What #iKeyboard gives a shader. No key is ever down.
bool isKeyPressed(int key) { return false; }
bool isKeyReleased(int key) { return false; }
bool isKeyDown(int key) { return false; }
bool isKeyToggled(int key) { return false; }
