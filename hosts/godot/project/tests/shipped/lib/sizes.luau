return { rat = 12 }
