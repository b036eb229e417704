"""Drops a file on a window as a file manager does, through the XDND protocol, which xdotool does not speak."""

import ctypes
import select
from ctypes import c_char_p, c_int, c_long, c_ulong, c_void_p

from driver import PATIENCE, xdotool

SELECTION_REQUEST, SELECTION_NOTIFY, CLIENT_MESSAGE = 30, 31, 33

# An XEvent as 24 machine words; the fields used here each start one.
Event = c_long * 24


def drop_file(window, path, pixel):
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = c_void_p
    xlib.XInternAtom.restype = xlib.XCreateSimpleWindow.restype = xlib.XDefaultRootWindow.restype = c_ulong
    display = c_void_p(xlib.XOpenDisplay(c_char_p()))
    target = int(window)
    source = xlib.XCreateSimpleWindow(display, c_ulong(xlib.XDefaultRootWindow(display)), 0, 0, 1, 1, 0, c_ulong(), c_ulong())

    def atom(name):
        return xlib.XInternAtom(display, name.encode(), 0)

    def send(kind, *fields):
        xlib.XSendEvent(display, c_ulong(target), 0, c_long(), Event(kind, 0, 0, 0, target, *fields))
        xlib.XFlush(display)

    def receive(kind):
        event = Event()
        while c_int(event[0]).value != kind:
            if not xlib.XPending(display):
                assert select.select([xlib.XConnectionNumber(display)], [], [], PATIENCE)[0], "the drop got no answer"
            xlib.XNextEvent(display, event)
        return event

    xdotool("mousemove", *pixel)
    xlib.XSetSelectionOwner(display, c_ulong(atom("XdndSelection")), c_ulong(source), c_ulong())
    send(CLIENT_MESSAGE, atom("XdndEnter"), 32, source, 5 << 24, atom("text/uri-list"))
    send(CLIENT_MESSAGE, atom("XdndPosition"), 32, source, 0, pixel[0] << 16 | pixel[1], 0, atom("XdndActionCopy"))
    receive(CLIENT_MESSAGE)
    send(CLIENT_MESSAGE, atom("XdndDrop"), 32, source)

    selection, form, destination, moment = receive(SELECTION_REQUEST)[6:10]
    uris = (path.as_uri() + "\r\n").encode()
    xlib.XChangeProperty(display, c_ulong(target), c_ulong(destination), c_ulong(form), 8, 0, uris, len(uris))
    send(SELECTION_NOTIFY, selection, form, destination, moment)
    receive(CLIENT_MESSAGE)
    xlib.XCloseDisplay(display)
