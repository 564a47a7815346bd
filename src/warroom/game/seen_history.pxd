cpdef as_seen(event, sight, phase)
